//==========================================
// Name       : Ed Fictional
// Student ID : 1000000105
// E-mail     : ed.fictional@example.com
//==========================================
#include <iostream>
#include <stdlib.h>
#include <string>
using namespace std;

int Players, Games;
string History; // one digit per game, saying who lost it

void InputPlayers();
void InputGames();
int Turn(int Who, int Lo, int Hi, int Secret);
int CountLosses(int Who);

int main()
{
   InputPlayers();
   InputGames();
   srand(Players*Games);

   int Starter=1;
   while((int)History.length()<Games)
   {
      cout<<"Game #"<<History.length()+1<<":"<<endl;
      Starter=Turn(Starter,1,100,rand()%100+1);
      History+=to_string(Starter);
   }

   for(int n=1;n<=Players;n++)
      cout<<"Player "<<n<<" loses "<<CountLosses(n)<<" time(s)."<<endl;

   // try 0 losses, then 1, then 2... until somebody has that many
   string Winners="";
   for(int Goal=0;Winners=="";Goal++)
      for(int n=1;n<=Players;n++)
         if(CountLosses(n)==Goal)
            Winners+="Player "+to_string(n)+"\n";
   cout<<"Overall winner(s):"<<endl<<Winners;
   return 0;
}

// calls itself again after a bad answer
void InputPlayers()
{
   cout<<"How many players (2-4)? ";
   cin>>Players;
   if(Players<=1||Players>=5)
   {
      cout<<"Number of players must be 2-4! Try again."<<endl;
      InputPlayers();
   }
}

// same idea
void InputGames()
{
   cout<<"How many games? ";
   cin>>Games;
   if(Players>Games)
   {
      cout<<"At least "<<Players<<" games! Try again."<<endl;
      InputGames();
   }
}

// plays the rest of the game by recursion (chapter 6) and gives back the loser
int Turn(int Who, int Lo, int Hi, int Secret)
{
   string Range=to_string(Lo)+"-"+to_string(Hi);
   int Next=(Who<Players)?Who+1:1;
   int Num;
   cout<<"Player "<<Who<<", make a guess ("<<Range<<"): ";
   cin>>Num;
   if(Num>=Lo&&Num<Secret)
   {
      cout<<"Your guess is LO."<<endl;
      return Turn(Next,Num+1,Hi,Secret);
   }
   if(Num<=Hi&&Num>Secret)
   {
      cout<<"Your guess is HI."<<endl;
      return Turn(Next,Lo,Num-1,Secret);
   }
   if(Num!=Secret)
   {
      cout<<"Guess must be "<<Range<<"! Try again."<<endl;
      return Turn(Who,Lo,Hi,Secret);
   }
   cout<<"Boom! Player "<<Who<<" loses."<<endl;
   return Who;
}

// how often the player's digit is in the history
int CountLosses(int Who)
{
   int Total=0;
   for(char Digit:History)
      if(Digit-'0'==Who)
         Total++;
   return Total;
}
