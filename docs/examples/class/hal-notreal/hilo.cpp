//Name: Hal Notreal
//Student ID: 1000000108
//Email: hal.notreal@example.com

#include<iostream>
#include<cstdlib>
using namespace std;

int main(){
    int player=0;
    int game=0;
    int flag=0;
    //check player
    while(flag==0){
        cout<<"How many players (2-4)? ";
        cin>>player;
        if(player<2){
            cout<<"Number of players must be 2-4! Try again."<<endl;
        }else if(player>4){
            cout<<"Number of players must be 2-4! Try again."<<endl;
        }else{
            flag=1;
        }
    }
    //check game
    while(flag==1){
        cout<<"How many games?";
        cin>>game;
        if(game<player){
            cout<<"At least "<<player<<" games! Try again."<<endl;
        }else{
            flag=2;
        }
    }
    srand(player*game);
    int count1=0,count2=0,count3=0,count4=0;
    int now=1;
    //start the game
    for(int j=1;j<game+1;j++){
        cout<<"Game #"<<j<<":"<<endl;
        int num=(rand()%100)+1;
        int small=1;
        int big=100;
        flag=0;
        while(flag==0){
            int input;
            cout<<"Player "<<now<<", make a guess ("<<small<<"-"<<big<<"): ";
            cin>>input;
            if(input<small){
                cout<<"Guess must be "<<small<<"-"<<big<<"! Try again."<<endl;
            }else if(input>big){
                cout<<"Guess must be "<<small<<"-"<<big<<"! Try again."<<endl;
            }else if(input>num){
                cout<<"Your guess is HI."<<endl;
                big=input-1;
                now=now%player+1;
            }else if(input<num){
                cout<<"Your guess is LO."<<endl;
                small=input+1;
                now=now%player+1;
            }else if(now==1){
                cout<<"Boom! Player 1 loses."<<endl;
                count1=count1+1;
                flag=1;
            }else if(now==2){
                cout<<"Boom! Player 2 loses."<<endl;
                count2=count2+1;
                flag=1;
            }else if(now==3){
                cout<<"Boom! Player 3 loses."<<endl;
                count3=count3+1;
                flag=1;
            }else{
                cout<<"Boom! Player 4 loses."<<endl;
                count4=count4+1;
                flag=1;
            }
        }
    }
    //show result and find the winner
    int winner=1;
    int winnercount=count1;
    cout<<"Player 1 loses "<<count1<<" time(s)."<<endl;
    cout<<"Player 2 loses "<<count2<<" time(s)."<<endl;
    if(count2<winnercount){
        winner=2;
        winnercount=count2;
    }
    if(player>2){
        cout<<"Player 3 loses "<<count3<<" time(s)."<<endl;
        if(count3<winnercount){
            winner=3;
            winnercount=count3;
        }
    }
    if(player>3){
        cout<<"Player 4 loses "<<count4<<" time(s)."<<endl;
        if(count4<winnercount){
            winner=4;
        }
    }
    cout<<"Overall winner(s):"<<endl;
    cout<<"Player "<<winner<<endl;
    return 0;
}
